package site

import "testing"

func TestOnlyForwardJumpsAreShortened(t *testing.T) {
	// No locals, a loop, and three blocks around a br_table that sends 0, 1 and the rest to their ends.
	const opening = "\x00" + "\x03\x40" + "\x02\x40\x02\x40\x02\x40" + "\x20\x00\x0e\x03\x00\x01\x02\x02" + "\x0b"
	const end, closing = "\x0b", "\x0b\x0b"
	const test, drop = "\x20\x01\x04\x40", "\x1a"
	jump := func(to, loop byte) string { return string([]byte{opConst, to, opLocalSet, 0, opBr, loop}) }
	for name, c := range map[string]struct{ first, second, want string }{
		"over a block":         {first: jump(2, 2), want: "\x0c\x01"},
		"to the next":          {first: jump(1, 2), want: "\x0c\x00"},
		"alone in an if":       {first: test + jump(2, 3) + end, want: "\x20\x01\x0d\x01"},
		"after more in an if":  {first: test + "\x01" + jump(2, 3) + end, want: test + "\x01\x0c\x02" + end},
		"after a constant":     {first: "\x43" + end + end + end + end + drop + jump(2, 2), want: "\x43" + end + end + end + end + drop + "\x0c\x01"},
		"to its own start":     {first: jump(0, 2), want: jump(0, 2)},
		"backward":             {second: jump(0, 1) + test + jump(1, 2) + end},
		"to another label":     {first: jump(2, 1), want: jump(2, 1)},
		"beside a vector code": {first: jump(2, 2) + "\xfd\x0f", want: jump(2, 2) + "\xfd\x0f"},
	} {
		rest := end + c.second + end + closing
		if got := shortenIn([]byte(opening + c.first + rest)); string(got) != opening+c.want+rest {
			t.Errorf("%s: got % x", name, got[len(opening):])
		}
	}
}
