package main

import (
	"net"
	"net/netip"
	"regexp"
	"strings"
	"testing"

	"rsc.io/qr"
)

func TestTheInvitationsCodeIsThatOfItsAddress(t *testing.T) {
	const first, second = "http://192.168.1.20:8080/", "http://10.0.0.7:8080/"
	text, err := invitation([]string{first, second})
	if err != nil || !strings.Contains(text, "opens "+first) || !strings.Contains(text, second) {
		t.Fatalf("%v:\n%s", err, text)
	}
	code, _ := qr.Encode(first, qr.M)
	lines := strings.Split(regexp.MustCompile("\x1b.*?m").ReplaceAllString(text, ""), "\n")
	for y := range code.Size + 8 {
		for x, block := range []rune(lines[y/2]) {
			if black := block == '█' || block == []rune("▀▄")[y%2]; black != code.Black(x-4, y-4) {
				t.Fatalf("the square at %d, %d is wrong", x, y)
			}
		}
	}
}

func TestTheRoomsAddressComesBeforeAContainers(t *testing.T) {
	rank := func(a string) int { return doubt(netip.MustParseAddr(a)) }
	if rank("192.168.1.20") >= rank("172.17.0.1") || rank("172.17.0.1") >= rank("169.254.3.4") {
		t.Error("the order is wrong")
	}
}

func TestWithoutTheFlagItStaysOnLoopback(t *testing.T) {
	listener, urls, err := listen("", false)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() || urls != nil {
		t.Errorf("it listens on %v and offers %v", listener.Addr(), urls)
	}
}

func TestAClassCannotBeServedOnLoopback(t *testing.T) {
	if _, _, err := listen(usualAddress, true); err == nil {
		t.Error("it offered the class an address that no phone can reach")
	}
}
