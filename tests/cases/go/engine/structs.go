package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
)

type location struct{ folder, name string }

func (l location) remove() {
	os.Remove(l.folder) // safe: path-traversal
	os.Remove(l.name)   // finds: path-traversal
}

type base struct{ command string }

func (b *base) run() {
	exec.Command(b.command).Run() // finds: command-injection
}

type job struct {
	base
	label string
}

type holder struct{ *sql.DB }

func (h holder) search(w http.ResponseWriter, r *http.Request) {
	h.Query("SELECT " + r.FormValue("column"))    // finds: sql-injection
	h.DB.Query("SELECT " + r.FormValue("column")) // finds: sql-injection
}

func fields(w http.ResponseWriter, r *http.Request) {
	location{"/tmp", r.FormValue("name")}.remove()

	inner := base{command: r.FormValue("command")}
	task := &job{base: inner, label: "nightly"}
	task.run()
	os.Remove(task.command) // finds: path-traversal
	os.Remove(task.label)   // safe: path-traversal
}

func rename(l *location, name string) { l.name = name }

func read(r *http.Request, into *string) { *into = r.FormValue("name") }

func pointers(w http.ResponseWriter, r *http.Request) {
	first := new(location)
	alias := first
	rename(alias, r.FormValue("name"))
	os.Remove(first.name)   // finds: path-traversal
	os.Remove(first.folder) // safe: path-traversal

	var name, other string
	read(r, &name)
	if name != "" {
		os.Remove(name)  // finds: path-traversal
		os.Remove(other) // safe: path-traversal
	}
}

type fileName string

func (f fileName) open() { os.Open(string(f)) } // finds: path-traversal

func named(w http.ResponseWriter, r *http.Request) {
	fileName(r.FormValue("name")).open()
}

type order struct {
	Item     string `json:"item"`
	Quantity int    `json:"quantity"`
	Lines    []struct{ Note string }
}

func decoded(w http.ResponseWriter, r *http.Request) {
	var placed order
	body, _ := io.ReadAll(r.Body)
	if err := json.Unmarshal(body, &placed); err != nil {
		return
	}
	os.Remove(placed.Item)                 // finds: path-traversal
	os.Remove(fmt.Sprint(placed.Quantity)) // safe: path-traversal
	os.Remove(placed.Lines[0].Note)        // finds: path-traversal
}
