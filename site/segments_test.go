package site

import "testing"

func TestSegmentsAreJoinedWithZerosBetween(t *testing.T) {
	const before, after = "\x00asm\x01\x00\x00\x00" + "\x05\x03\x01\x00\x01", "\x00\x02\x01n"
	leave := func([]byte) error { return nil }
	// "ab" at 64, which takes two bytes as a signed number, and "c" at 69.
	module := before + "\x0b\x10\x02" + "\x00\x41\xc5\x00\x0b\x01c" + "\x00\x41\xc0\x00\x0b\x02ab" + after
	want := before + "\x0b\x0d\x01" + "\x00\x41\xc0\x00\x0b\x06ab\x00\x00\x00c" + after
	if got, err := joinSegments([]byte(module), leave); err != nil || string(got) != want {
		t.Errorf("got %q and %v", got, err)
	}
	for length := range len(module) - len(after) {
		if _, err := joinSegments([]byte(module[:length]), leave); err == nil {
			t.Errorf("the first %d bytes were taken for a module", length)
		}
	}
}
