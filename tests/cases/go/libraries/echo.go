package main

import (
	"net/http"

	"github.com/jmoiron/sqlx"
	"github.com/labstack/echo/v4"
)

type note struct{ Title string }

var db *sqlx.DB

func save(c echo.Context) error {
	given := new(note)
	if err := c.Bind(given); err != nil {
		return err
	}
	var found []note
	db.Select(&found, "SELECT * FROM notes WHERE title = '"+given.Title+"'") // finds: sql-injection
	db.Select(&found, "SELECT * FROM notes WHERE title = ?", given.Title)    // safe: sql-injection
	if c.QueryParam("plain") != "" {
		return c.String(http.StatusOK, given.Title) // safe: xss
	}
	return c.HTML(http.StatusOK, "<p>"+given.Title) // finds: xss
}

func download(c echo.Context) error {
	return c.Attachment("/srv/"+c.Param("name"), "notes.txt") // finds: path-traversal
}

func main() {
	e := echo.New()
	e.POST("/notes", save)
	e.Group("/files").GET("/:name", download)
}
