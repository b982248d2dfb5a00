package main

import (
	"net/http"
	"os"
	"os/exec"
)

func closures(w http.ResponseWriter, r *http.Request) {
	var name string
	read := func() { name = r.FormValue("name") }
	os.Remove(name) // safe: path-traversal
	read()
	os.Remove(name) // finds: path-traversal
}

func deferred(w http.ResponseWriter, r *http.Request) {
	name := "notes.txt"
	defer os.Remove(name) // safe: path-traversal
	defer func() {
		os.Remove(name) // finds: path-traversal
	}()
	name = r.FormValue("name")
}

func consume(names <-chan string) {
	for name := range names {
		os.Remove(name) // finds: path-traversal
	}
}

func sentLater(w http.ResponseWriter, r *http.Request) {
	names := make(chan string)
	go consume(names)
	names <- r.FormValue("name")
}

func selected(w http.ResponseWriter, r *http.Request) {
	chosen, fixed := make(chan string), make(chan string)
	go func() {
		chosen <- r.FormValue("name")
		fixed <- "notes.txt"
	}()
	select {
	case name := <-chosen:
		os.Remove(name) // finds: path-traversal
	case name, open := <-fixed:
		if open {
			os.Remove(name) // safe: path-traversal
		}
	}
}

type queue struct{ commands chan string }

func (q *queue) submit(w http.ResponseWriter, r *http.Request) {
	q.commands <- r.FormValue("command")
}

func (q *queue) work() {
	for {
		exec.Command("sh", "-c", <-q.commands).Run() // finds: command-injection
	}
}

func (q *queue) start() {
	go q.work()
	http.HandleFunc("/submit", q.submit)
}

type job struct{ file string }

type converter struct{ jobs chan job }

func newConverter() *converter {
	made := &converter{jobs: make(chan job)}
	go made.drain()
	return made
}

func (c *converter) drain() {
	for j := range c.jobs {
		os.Remove(j.file) // finds: path-traversal
	}
}

func (c *converter) accept(w http.ResponseWriter, r *http.Request) {
	c.jobs <- job{file: r.FormValue("file")}
}

func serveConverter() { http.HandleFunc("/convert", newConverter().accept) }
