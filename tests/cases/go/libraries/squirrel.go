package main

import (
	"net/http"

	sq "github.com/Masterminds/squirrel"
)

func search(w http.ResponseWriter, r *http.Request) {
	title := r.FormValue("title")
	sq.Select("id").From("books").Where("title = '" + title + "'")              // finds: sql-injection
	sq.Select("id").From("books").Where(sq.And{sq.Eq{"title": title}, sq.Or{}}) // safe: sql-injection
	sq.Select("id").From("books").Where(sq.Eq{r.FormValue("column"): title})    // finds: sql-injection
}
