package pages

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"html/template"
	"net/http"
	"net/url"
	"strings"
	text "text/template"
)

func notFound(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "<p>No page %s</p>", r.URL.Path)                    // finds: xss
	fmt.Fprintf(w, "<p>No page %q</p>", r.URL.Path)                    // finds: xss
	fmt.Fprintf(w, "<p>No page %s</p>", html.EscapeString(r.URL.Path)) // safe: xss
	fmt.Fprintf(w, "<p>No page %s</p>", url.PathEscape(r.URL.Path))    // safe: xss
	http.Error(w, r.URL.Path, 404)                                     // safe: xss
}

func ownFailure(w http.ResponseWriter, r *http.Request) {
	err := fmt.Errorf("no such user %s", r.FormValue("n"))
	w.Write([]byte("<p>" + err.Error())) // finds: xss
}

func plainText(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	fmt.Fprint(w, r.FormValue("n")) // safe: xss
}

const jsonType = "application/json"

func asJSON(w http.ResponseWriter) { w.Header().Set("Content-Type", jsonType) }

func typedByHelper(w http.ResponseWriter, r *http.Request) {
	asJSON(w)
	fmt.Fprintf(w, `{"n": %q}`, r.FormValue("n")) // safe: xss
}

func sniffedAsText(w http.ResponseWriter, r *http.Request) {
	body, _ := json.Marshal(r.FormValue("n"))
	w.Write(body) // safe: xss
}

var escaping = template.Must(template.New("a").Parse("<p>{{.}}</p>"))
var raw = text.Must(text.New("a").Parse("<p>{{.}}</p>"))
var piped = text.Must(text.New("a").Parse("<p>{{. | html}}</p>"))

func templates(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("n")
	escaping.Execute(w, name) // safe: xss
	raw.Execute(w, name)      // finds: xss
	piped.Execute(w, name)    // safe: xss
	var good, bad bytes.Buffer
	escaping.Execute(&good, name)
	w.Write(good.Bytes()) // safe: xss
	raw.Execute(&bad, name)
	w.Write(bad.Bytes())                 // finds: xss
	template.HTMLEscape(w, []byte(name)) // safe: xss
}

func filtered(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("n")
	fmt.Fprint(w, strings.ReplaceAll(name, "<script>", ""))                        // finds: xss
	fmt.Fprint(w, strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(name))     // safe: xss
	fmt.Fprintf(w, `<a href="%s">x</a>`, html.EscapeString(name))                  // finds: xss
	fmt.Fprintf(w, `<script>var n = "%s"</script>`, template.JSEscapeString(name)) // safe: xss
	fmt.Fprint(w, html.UnescapeString(html.EscapeString(name)))                    // finds: xss
}
