package main

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strings"

	"rsc.io/qr"
)

// localAddresses lists the IPv4 addresses at which others may reach this computer, the likeliest first.
func localAddresses() ([]netip.Addr, error) {
	interfaces, err := net.Interfaces()
	if err != nil {
		return nil, err
	}
	var found []netip.Addr
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 || i.Flags&(net.FlagLoopback|net.FlagPointToPoint) != 0 {
			continue
		}
		addresses, err := i.Addrs()
		if err != nil {
			return nil, err
		}
		for _, a := range addresses {
			if p, err := netip.ParsePrefix(a.String()); err == nil && p.Addr().Is4() {
				found = append(found, p.Addr())
			}
		}
	}
	if found == nil {
		return nil, errors.New("this computer is on no network: join the room's Wi-Fi, or start a hotspot")
	}
	slices.SortStableFunc(found, func(a, b netip.Addr) int { return doubt(a) - doubt(b) })
	return found, nil
}

// doubt ranks an address by how seldom it is the room's. Containers and virtual machines use 172.16/12, and the last is VirtualBox's.
func doubt(a netip.Addr) int {
	if a.IsLinkLocalUnicast() {
		return 2
	}
	if netip.MustParsePrefix("172.16.0.0/12").Contains(a) || netip.MustParsePrefix("192.168.56.0/24").Contains(a) {
		return 1
	}
	return 0
}

// invitation gives the class the first of some addresses, as text and as a QR code, and the teacher the others.
func invitation(urls []string) (string, error) {
	code, err := qr.Encode(urls[0], qr.M)
	if err != nil {
		return "", err
	}
	// The code is black on white whatever the terminal's colours, and a character is two of its squares.
	const margin, blackOnWhite, reset = 4, "\x1b[30;107m", "\x1b[0m"
	blocks := map[[2]bool]string{{false, false}: " ", {true, false}: "▀", {false, true}: "▄", {true, true}: "█"}
	var text strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		text.WriteString(blackOnWhite)
		for x := -margin; x < code.Size+margin; x++ {
			text.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		text.WriteString(reset + "\n")
	}
	fmt.Fprintf(&text, "The class opens %s\n", urls[0])
	if len(urls) > 1 {
		fmt.Fprintf(&text, "This computer is also at %s; -addr chooses one.\n", strings.Join(urls[1:], " and "))
	}
	return text.String(), nil
}
