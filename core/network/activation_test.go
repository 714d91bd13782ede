package network_test

import (
	"strings"
	"testing"

	"example.com/polylab/core/network"
)

func TestParseActivation(t *testing.T) {
	for text, want := range map[string]string{
		"relu": "relu", " ReLU ": "relu", "Sigmoid": "sigmoid",
		"poly:1,1,1": "poly:1,1,1", "poly:0, -0.5, 1e0, 0": "poly:0,-0.5,1",
	} {
		if got, err := network.ParseActivation(text); err != nil || got.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, got, err, want)
		}
	}
	for text, cause := range map[string]string{
		"": "not an activation", "wiggle": "not an activation", "relu:1": "not an activation", "poly:": "not an activation",
		"poly:1,x": "not a number", "poly:1,NaN": "not a number", "poly:1,,1": "not a number", "poly:0,1e300": "not a number",
		"poly:3,0": "constant", "poly:" + strings.Repeat("1,", 31) + "1": "degree 31",
	} {
		if _, err := network.ParseActivation(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q gives the error %v, want one that says %q", text, err, cause)
		}
	}
}
