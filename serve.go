// Command polylab builds the site and serves it on loopback, or writes it out.
// Given a command, or run outside a checkout, it is the command line of cmd/polylab,
// so that it does not matter which of the two is installed.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"net"
	"net/http"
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
	address := flag.String("addr", usualAddress, "`host:port` to serve on; if the usual one is taken, any free port")
	if flag.Parse(); flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	if err := run(*out, *archive, *address); err != nil {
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

func run(out, archive, address string) error {
	fmt.Fprintf(os.Stderr, "Building the site with %s; the first time takes a few minutes.\n", site.Toolchain)
	built, err := site.Build(".")
	switch {
	case err != nil:
		return err
	case out == "" && archive == "":
		return serve(built, address)
	case out != "":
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

func serve(built site.Site, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil && address == usualAddress {
		listener, err = net.Listen("tcp", "127.0.0.1:0")
	}
	if err != nil {
		return err
	}
	fmt.Printf("Polylab is at http://%s/\n", listener.Addr())
	return (&http.Server{Handler: built, ReadHeaderTimeout: time.Minute}).Serve(listener)
}
