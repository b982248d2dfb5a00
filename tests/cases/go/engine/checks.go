package main

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/google/uuid"
)

func upload(w http.ResponseWriter, r *http.Request) {
	file, header, err := r.FormFile("f")
	if err != nil {
		return
	}
	defer file.Close()
	dst, _ := os.Create("./up/" + header.Filename) // finds: path-traversal
	io.Copy(dst, file)
	os.Create("./up/" + uuid.NewString() + filepath.Ext(header.Filename)) // safe: path-traversal
	for _, fh := range r.MultipartForm.File["x"] {
		os.Create(fh.Filename) // finds: path-traversal
	}
	for _, fhs := range r.MultipartForm.File {
		for _, fh := range fhs {
			os.Create(fh.Filename) // finds: path-traversal
		}
	}
}

func contains(list []string, s string) bool {
	for _, v := range list {
		if v == s {
			return true
		}
	}
	return false
}

var allowed = []string{"a", "b"}
var set = map[string]struct{}{"a": {}}

func lists(w http.ResponseWriter, r *http.Request) {
	s := r.FormValue("s")
	if contains(allowed, s) {
		os.Open(s) // safe: path-traversal
	}
	if _, ok := set[s]; ok {
		os.Open(s) // safe: path-traversal
	}
	found := false
	for _, a := range allowed {
		if a == s {
			found = true
			break
		}
	}
	if found {
		os.Open(s) // safe: path-traversal
	}
	if !strings.ContainsAny(s, `/\`) {
		os.Open("/x/" + s) // safe: path-traversal
	}
	if strings.Index(s, "..") == -1 {
		os.Open("/x/" + s) // safe: path-traversal
	}
	if ok, _ := regexp.MatchString(`^[a-z]+$`, s); ok {
		os.Open(s) // safe: path-traversal
	}
	if ok, _ := regexp.MatchString(`[a-z]+`, s); ok {
		os.Open(s) // finds: path-traversal
	}
	if s == filepath.Base(s) {
		os.Open(s) // safe: path-traversal
	}
	if !strings.HasPrefix(s, "..") {
		os.Open(filepath.Join("/x", s)) // finds: path-traversal
	}
	if p := filepath.Join("/x", s); !strings.Contains(p, "..") {
		os.Open(p) // finds: path-traversal
	}
	if c := filepath.Clean(s); !strings.HasPrefix(c, "..") {
		os.Open(filepath.Join("/x", c)) // safe: path-traversal
	}
	os.Open("/x/" + regexp.MustCompile(`[^a-zA-Z0-9]`).ReplaceAllString(s, "")) // safe: path-traversal
	os.Open("/x/" + strings.Map(func(c rune) rune {                             // safe: path-traversal
		if unicode.IsLetter(c) {
			return c
		}
		return -1
	}, s))
	_, name := filepath.Split(s)
	os.Open("/x/" + name) // safe: path-traversal
	dir := strings.ToUpper(s)
	if dir != "ASC" && dir != "DESC" {
		dir = "ASC"
	}
	os.Open(dir) // safe: path-traversal
}

func safeJoin(base, p string) (string, error) {
	abs, err := filepath.Abs(filepath.Join(base, p))
	if err != nil {
		return "", err
	}
	rel, err := filepath.Rel(base, abs)
	if err != nil {
		return "", err
	}
	if rel == ".." || strings.HasPrefix(rel, ".."+string(filepath.Separator)) {
		return "", errors.New("no")
	}
	return abs, nil
}

func isLocal(s string) bool {
	return len(s) > 1 && s[0] == '/' && s[1] != '/' && s[1] != '\\'
}

func weakLocal(s string) bool {
	return len(s) > 1 && s[0] == '/' && s[1] != '/'
}

func more(w http.ResponseWriter, r *http.Request) {
	p, err := safeJoin(os.Getenv("B"), r.FormValue("s"))
	if err == nil {
		os.Open(p) // safe: path-traversal
	}
	n := r.FormValue("n")
	if isLocal(n) {
		http.Redirect(w, r, n, 302) // safe: open-redirect
	}
	if weakLocal(n) {
		http.Redirect(w, r, n, 302) // finds: open-redirect
	}
	u, _ := url.Parse(n)
	if u.Host == "" && u.Scheme == "" {
		// Browsers read `///host` as another site, though it parses with no host.
		http.Redirect(w, r, n, 302) // finds: open-redirect
	}
	if u.Host == r.Host {
		http.Redirect(w, r, n, 302) // safe: open-redirect
	}
	if strings.HasSuffix(u.Hostname(), "example.org") {
		http.Get(n) // finds: ssrf
	}
	if strings.HasSuffix(u.Hostname(), ".example.org") {
		http.Get(n) // safe: ssrf
	}
	if strings.HasPrefix(n, "https://example.org") {
		http.Get(n) // finds: ssrf
	}
	if u.Hostname() != "localhost" {
		http.Get(n) // finds: ssrf
	}
	t, _ := url.Parse("http://x/")
	t.Host = n
	http.Get(t.String())                  // finds: ssrf
	httputil.NewSingleHostReverseProxy(u) // finds: ssrf
	net.Dial("tcp", n)                    // finds: ssrf
	if regexp.MustCompile(`^https://[a-z]+\.example\.org/`).MatchString(n) {
		http.Get(n) // safe: ssrf
	}
}
