package site

import (
	"bytes"
	"cmp"
	"mime"
	"net/http"
	"path"
	"strings"
	"time"
)

// ServeHTTP serves the site from memory. A browser keeps what has a fingerprint in its name, and asks if the rest has changed.
func (s Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	file, ok := s[name]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header := w.Header()
	header.Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(name)), "application/octet-stream"))
	header.Set("Vary", "Accept-Encoding")
	if file.Gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		file.Contents = file.Gzipped
	}
	if hasFingerprint(name) {
		header.Set("Cache-Control", "max-age=31536000, immutable")
	} else {
		header.Set("Cache-Control", "no-cache")
		header.Set("ETag", `"`+fingerprint(file.Contents)+`"`)
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(file.Contents))
}

func hasFingerprint(name string) bool { return strings.Count(name, ".") > 1 }
