//go:build !amd64

package kernel

import "testing"

// bothTwins runs a test on the one twin that this processor's programs hold.
func bothTwins(t *testing.T, test func(t *testing.T)) { test(t) }
