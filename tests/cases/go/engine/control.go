package main

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"unicode"
)

const (
	quiet = iota
	loud
)

const level = quiet

func constants(w http.ResponseWriter, r *http.Request) {
	if level == loud {
		os.Remove(r.FormValue("name")) // safe: path-traversal
	}
}

func shadowed(w http.ResponseWriter, r *http.Request) {
	name := "notes.txt"
	if name := r.FormValue("name"); name != "" {
		os.Remove(name) // finds: path-traversal
	}
	os.Remove(name) // safe: path-traversal
}

func switched(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	switch name {
	case "a.txt", "b.txt":
		os.Remove(name) // safe: path-traversal
	default:
		os.Remove(name) // finds: path-traversal
	}
	chosen := "notes.txt"
	switch {
	case r.Method == http.MethodPost:
		chosen = name
		fallthrough
	case r.Method == http.MethodPut:
		os.Remove(chosen) // finds: path-traversal
	case r.Method == http.MethodGet:
		os.Remove(chosen) // safe: path-traversal
	}
}

func ranges(w http.ResponseWriter, r *http.Request) {
	for key, values := range r.URL.Query() {
		os.Remove(key) // finds: path-traversal
		for index, value := range values {
			os.Remove(value)             // finds: path-traversal
			os.Remove(fmt.Sprint(index)) // safe: path-traversal
		}
	}
	for key, value := range map[string]string{"name": r.FormValue("name")} {
		os.Remove(key)   // safe: path-traversal
		os.Remove(value) // finds: path-traversal
	}
}

func isWord(text string) bool {
	for _, letter := range text {
		if !unicode.IsLetter(letter) && !unicode.IsDigit(letter) {
			return false
		}
	}
	return true
}

func byLetter(w http.ResponseWriter, r *http.Request) {
	if name := r.FormValue("name"); isWord(name) {
		os.Remove(name) // safe: path-traversal
	}
}

var known = map[string]string{"notes": "notes.txt"}

func lookedUp(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	file, ok := known[name]
	if !ok {
		os.Remove(name) // finds: path-traversal
		return
	}
	os.Remove(file) // safe: path-traversal
	os.Remove(name) // safe: path-traversal
}

func jumps(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if name != "notes.txt" {
		goto done
	}
	os.Remove(name) // safe: path-traversal
done:
	os.Remove(name) // finds: path-traversal
}

func built(w http.ResponseWriter, r *http.Request) {
	var chosen, fixed strings.Builder
	fmt.Fprintf(&chosen, "/tmp/%s", r.FormValue("name"))
	fixed.WriteString("/tmp/notes.txt")
	os.Remove(chosen.String()) // finds: path-traversal
	os.Remove(fixed.String())  // safe: path-traversal
	// vulnagent: ignore[path-traversal] only operators reach this route
	os.Remove(chosen.String()) // safe: path-traversal
}
