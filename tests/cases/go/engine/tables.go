package main

import (
	"context"
	"encoding/json"
	"fmt"
	"mime"
	"net/http"
	"os"
	"regexp"
)

var actions = map[string]func(string){}

func init() { actions["show"] = show }

func show(name string) {
	os.ReadFile(name) // finds: path-traversal
}

func act(w http.ResponseWriter, r *http.Request) {
	actions[r.FormValue("action")](r.FormValue("name"))
}

type contextKey int

const (
	tenantKey contextKey = iota
	themeKey
)

func withTenant(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx := context.WithValue(r.Context(), tenantKey, r.Header.Get("X-Tenant"))
		next.ServeHTTP(w, r.WithContext(context.WithValue(ctx, themeKey, "dark")))
	})
}

func logo(w http.ResponseWriter, r *http.Request) {
	os.Open(r.Context().Value(tenantKey).(string)) // finds: path-traversal
	os.Open(r.Context().Value(themeKey).(string))  // safe: path-traversal
}

func decode[T any](r *http.Request) (value T, err error) {
	err = json.NewDecoder(r.Body).Decode(&value)
	return
}

type chapter struct {
	Book   string
	Number int
}

func generic(w http.ResponseWriter, r *http.Request) {
	wanted, _ := decode[chapter](r)
	os.Open(wanted.Book)               // finds: path-traversal
	os.Open(fmt.Sprint(wanted.Number)) // safe: path-traversal
}

func groups(w http.ResponseWriter, r *http.Request) {
	found := regexp.MustCompile(`^/(\d+)/(.*)$`).FindStringSubmatch(r.URL.Path)
	os.Open(found[1]) // safe: path-traversal
	os.Open(found[2]) // finds: path-traversal
}

func download(response *http.Response) {
	_, parameters, _ := mime.ParseMediaType(response.Header.Get("Content-Disposition"))
	os.Create("downloads/" + parameters["filename"]) // finds: path-traversal
}

func main() {
	http.Handle("/logo", withTenant(http.HandlerFunc(logo)))
}
