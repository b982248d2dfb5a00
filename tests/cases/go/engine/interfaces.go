package main

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
)

type Finder interface {
	Find(title string) error
}

type sqlFinder struct{ db *sql.DB }

func (f *sqlFinder) Find(title string) error {
	_, err := f.db.Query("SELECT * FROM books WHERE title = '" + title + "'") // finds: sql-injection
	return err
}

type shell struct{}

func (shell) Locate(title string) error {
	return exec.Command("sh", "-c", "locate "+title).Run() // safe: command-injection
}

type server struct{ books Finder }

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.books.Find(r.FormValue("title"))
}

func switched(w http.ResponseWriter, r *http.Request) {
	var body map[string]any
	json.NewDecoder(r.Body).Decode(&body)
	switch value := body["name"].(type) {
	case string:
		os.Remove(value) // finds: path-traversal
	case float64:
		os.Remove(fmt.Sprint(value)) // safe: path-traversal
	}
}

type Box[T any] struct{ content T }

func (b *Box[T]) Put(content T) { b.content = content }

func first[T any](items ...T) T { return items[0] }

func generic(w http.ResponseWriter, r *http.Request) {
	box := &Box[string]{}
	box.Put(r.FormValue("name"))
	os.Remove(box.content)                          // finds: path-traversal
	os.Remove(first[string](box.content))           // finds: path-traversal
	os.Remove(first("notes.txt", r.FormValue("x"))) // safe: path-traversal
}
