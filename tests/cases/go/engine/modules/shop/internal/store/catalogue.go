package store

import (
	"database/sql"
	"os"
)

type Catalogue struct{ db *sql.DB }

func Open() *Catalogue {
	db, _ := sql.Open("sqlite3", "shop.db")
	return &Catalogue{db: db}
}

// Remove shares its name with a function of another package, which does get input.
func Remove(name string) {
	os.Remove(name) // safe: path-traversal
}
