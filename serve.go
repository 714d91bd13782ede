// Command polylab builds the site and serves it on loopback or to a class, or writes it out.
// Given a command, or run outside a checkout, it is the command line of cmd/polylab,
// so that it does not matter which of the two is installed.
package main

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"strings"
	"time"

	"example.com/polylab/internal/cli"
	"example.com/polylab/site"
)

// usualAddress stays the same from run to run, since the browser keeps the visitor's work by address.
const usualAddress = "127.0.0.1:8080"

func main() {
	if !forSite(os.Args[1:]) {
		cli.Main()
	}
	out := flag.String("out", "", "write the site into this `folder` instead of serving it")
	archive := flag.String("zip", "", "write the site as this zip `file` instead of serving it")
	address := flag.String("addr", "", "`host:port` to serve on (default "+usualAddress+" or, if that is taken, any free port)")
	class := flag.Bool("classroom", false, "serve everyone on this network too, and print the address and its QR code")
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	fmt.Fprintf(os.Stderr, "Building the site with %s; the first time takes a few minutes.\n", site.Toolchain)
	var err error
	if *out != "" || *archive != "" {
		err = write(*out, *archive)
	} else {
		err = serve(*address, *class)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "polylab:", err)
		os.Exit(1)
	}
}

// forSite reports whether some arguments are this program's own.
func forSite(args []string) bool {
	if _, err := os.Stat("serve.go"); err != nil {
		return false
	}
	return len(args) == 0 || strings.HasPrefix(args[0], "-") && args[0] != "--version" && args[0] != "--help"
}

func write(out, archive string) error {
	built, err := site.Build(".")
	if err == nil && out != "" {
		err = built.Write(out)
	}
	if err != nil || archive == "" {
		return err
	}
	var zipped bytes.Buffer
	if err := built.Zip(&zipped); err != nil {
		return err
	}
	return os.WriteFile(archive, zipped.Bytes(), 0o644)
}

func serve(address string, class bool) error {
	listener, urls, err := listen(address, class)
	if err != nil {
		return err
	}
	var invited, shared string
	if class {
		shared = urls[0]
		if invited, err = invitation(urls); err != nil {
			return err
		}
	}
	built, err := site.BuildFor(".", shared)
	if err != nil {
		return err
	}
	own := *listener.Addr().(*net.TCPAddr)
	if own.IP.IsUnspecified() {
		own.IP = net.IPv4(127, 0, 0, 1)
	}
	fmt.Printf("%sPolylab is at http://%s/\n", invited, &own)
	return (&http.Server{Handler: built, ReadHeaderTimeout: time.Minute}).Serve(listener)
}

// listen opens the port. For a class it also returns the site's addresses on the network.
func listen(address string, class bool) (listener net.Listener, urls []string, err error) {
	host, port, err := net.SplitHostPort(cmp.Or(address, usualAddress))
	if err != nil {
		return nil, nil, err
	}
	if class && address == "" {
		host = ""
	}
	listener, err = net.Listen("tcp", net.JoinHostPort(host, port))
	if err != nil && cmp.Or(address, usualAddress) == usualAddress {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil || !class {
		return listener, nil, err
	}
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	hosts := []netip.Addr{bound.Addr().Unmap()}
	if hosts[0].IsLoopback() {
		err = fmt.Errorf("no phone can reach %s: give -addr this computer's address on the network, or leave it out", address)
	} else if hosts[0].IsUnspecified() {
		hosts, err = localAddresses()
	}
	if err != nil {
		return nil, nil, errors.Join(err, listener.Close())
	}
	for _, host := range hosts {
		urls = append(urls, fmt.Sprintf("http://%s/", netip.AddrPortFrom(host, bound.Port())))
	}
	return listener, urls, nil
}
