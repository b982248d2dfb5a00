package main

import (
	"fmt"
	"net/http"
)

type guestbook struct {
	entries map[string]string
	title   string
}

func (g *guestbook) sign(w http.ResponseWriter, r *http.Request) {
	g.entries[r.FormValue("name")] = r.FormValue("text")
}

func (g *guestbook) show(w http.ResponseWriter, r *http.Request) {
	fmt.Fprintf(w, "<h1>%s</h1>", g.title) // safe: xss
	for _, text := range g.entries {
		fmt.Fprintf(w, "<p>%s</p>", text) // finds: xss
	}
}

func main() {
	book := &guestbook{entries: map[string]string{}, title: "Guests"}
	http.HandleFunc("/show", book.show)
	http.HandleFunc("/sign", book.sign)
}
