//go:build !js

package labtest

import (
	"sync"

	"example.com/polylab/core/lab"
	"example.com/polylab/public"
)

// Library returns the bundled data and models.
var Library = sync.OnceValue(func() *lab.Library { return lab.NewLibrary(lab.Bundled(public.Open, nil)) })
