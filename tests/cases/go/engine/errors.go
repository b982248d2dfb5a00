package main

import (
	"errors"
	"fmt"
	"log"
	"net/http"
	"os"
	"regexp"
)

var errName = errors.New("not a name")
var namePattern = regexp.MustCompile(`^[a-z]+$`)

type refusal struct{ name string }

func (r *refusal) Error() string { return "refused: " + r.name }

func validate(name string) error {
	if len(name) > 40 {
		return &refusal{name}
	}
	if _, err := os.Getwd(); err != nil {
		return err
	}
	if name == "" {
		return errName
	}
	if !namePattern.MatchString(name) {
		return fmt.Errorf("%q is not a name", name)
	}
	return nil
}

func onlyShort(name string) error {
	if len(name) > 40 {
		return fmt.Errorf("%s is too long", name)
	}
	return nil
}

func guarded(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if err := validate(name); err != nil {
		os.Remove(name) // finds: path-traversal
		return
	}
	os.Remove(name) // safe: path-traversal
}

func onlyLogged(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if err := validate(name); err != nil {
		log.Print("an odd name")
	}
	os.Remove(name) // finds: path-traversal
}

func weaklyGuarded(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if onlyShort(name) == nil {
		os.Remove(name) // finds: path-traversal
	}
}

func measure(name string) (size int, err error) {
	if err = validate(name); err != nil {
		return
	}
	size = len(name)
	return
}

func secondResult(w http.ResponseWriter, r *http.Request) {
	name := r.FormValue("name")
	if _, err := measure(name); err != nil {
		panic(err)
	}
	os.Remove(name) // safe: path-traversal
}

func parts(r *http.Request) (string, string, bool) {
	return "notes.txt", r.FormValue("name"), true
}

func results(w http.ResponseWriter, r *http.Request) {
	fixed, chosen, _ := parts(r)
	os.Remove(fixed)  // safe: path-traversal
	os.Remove(chosen) // finds: path-traversal
	fixed, chosen = chosen, fixed
	os.Remove(fixed)  // finds: path-traversal
	os.Remove(chosen) // safe: path-traversal
}
