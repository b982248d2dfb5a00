package redirects

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"strings"
)

func dropSlash(w http.ResponseWriter, r *http.Request) {
	p := strings.TrimSuffix(r.URL.Path, "/")
	http.Redirect(w, r, p, 301)                                       // finds: open-redirect
	http.Redirect(w, r, "/"+strings.TrimLeft(p, `/\`), 301)           // safe: open-redirect
	http.Redirect(w, r, "/"+strings.TrimPrefix(p, "/"), 301)          // finds: open-redirect
	http.Redirect(w, r, "/"+strings.Trim(p, "/"), 301)                // safe: open-redirect
	http.Redirect(w, r, path.Base(p)+"/", 301)                        // safe: open-redirect
	http.Redirect(w, r, fmt.Sprintf("%s?%s", p, r.URL.RawQuery), 301) // finds: open-redirect
}

func editAddress(w http.ResponseWriter, r *http.Request) {
	r.URL.Path += "/"
	http.Redirect(w, r, r.URL.String(), 301) // finds: open-redirect
}

func editCopy(w http.ResponseWriter, r *http.Request) {
	u := *r.URL
	u.Path = strings.TrimRight(u.Path, "/")
	http.Redirect(w, r, u.String(), 301) // finds: open-redirect
}

func editCleanCopy(w http.ResponseWriter, r *http.Request) {
	u := *r.URL
	u.Path = path.Clean(u.Path) + "/"
	http.Redirect(w, r, u.String(), 301) // safe: open-redirect
}

func editHost(w http.ResponseWriter, r *http.Request) {
	u := *r.URL
	u.Scheme, u.Host = "https", "shop.example"
	u.Path += "/"
	http.Redirect(w, r, u.String(), 301) // safe: open-redirect
}

func assemble(w http.ResponseWriter, r *http.Request) {
	open := url.URL{Path: r.URL.Path + "/", RawQuery: r.URL.RawQuery}
	http.Redirect(w, r, open.String(), 301) // finds: open-redirect
	fixed := url.URL{Scheme: "https", Host: "shop.example", Path: r.URL.Path}
	http.Redirect(w, r, fixed.String(), 301) // safe: open-redirect
}

func oneSlash(uri string) string {
	if len(uri) > 1 && (uri[0] == '\\' || uri[0] == '/') && (uri[1] == '\\' || uri[1] == '/') {
		uri = "/" + strings.TrimLeft(uri, `/\`)
	}
	return uri
}

func collapse(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, oneSlash(r.URL.Path+"/"), 301)      // safe: open-redirect
	http.Redirect(w, r, oneSlash(r.FormValue("next")), 301) // finds: open-redirect
	p := r.URL.Path
	for strings.HasPrefix(p, "//") {
		p = p[1:]
	}
	http.Redirect(w, r, p, 301) // finds: open-redirect
}

var doubled = regexp.MustCompile(`^/[/\\]`)

func next(w http.ResponseWriter, r *http.Request) {
	to := r.FormValue("next")
	if strings.HasPrefix(to, "/") && !strings.HasPrefix(to, "//") {
		http.Redirect(w, r, to, 302) // finds: open-redirect
	}
	if strings.HasPrefix(to, "/") && !doubled.MatchString(to) {
		http.Redirect(w, r, to, 302) // safe: open-redirect
	}
	if !strings.Contains(to, "://") {
		http.Redirect(w, r, to, 302) // finds: open-redirect
	}
	if strings.Contains(to, "shop.example") {
		http.Redirect(w, r, to, 302) // finds: open-redirect
	}
	u, err := url.Parse(to)
	if err != nil {
		return
	}
	if !u.IsAbs() {
		http.Redirect(w, r, to, 302) // finds: open-redirect
	}
	if len(u.Host) == 0 && u.Scheme == "" && !strings.HasPrefix(to, "//") && !strings.Contains(to, `\`) {
		http.Redirect(w, r, to, 302) // safe: open-redirect
	}
	switch strings.ToLower(u.Hostname()) {
	case "shop.example", "help.example":
		http.Redirect(w, r, u.String(), 302) // safe: open-redirect
	}
	http.Redirect(w, r, u.Path, 302) // finds: open-redirect
}

func withQuery(w http.ResponseWriter, r *http.Request) {
	login, _ := url.Parse("https://login.example/start")
	q := login.Query()
	q.Set("state", r.FormValue("state"))
	login.RawQuery = q.Encode()
	http.Redirect(w, r, login.String(), 302) // safe: open-redirect
	back, _ := url.Parse(r.FormValue("redirect_uri"))
	back.RawQuery = q.Encode()
	http.Redirect(w, r, back.String(), 302) // finds: open-redirect
}

func forwarded(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, r.Header.Get("X-Forwarded-Prefix")+"/home", 302) // finds: open-redirect
}
