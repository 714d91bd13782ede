package kernel

import "testing"

// bothTwins runs a test on the plain twins and, where there is any, on the assembly.
func bothTwins(t *testing.T, test func(t *testing.T)) {
	if vectorized {
		t.Run("vector", test)
		defer func() { vectorized = true }()
	}
	vectorized = false
	t.Run("plain", test)
}
