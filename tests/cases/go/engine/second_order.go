package club

import (
	"database/sql"
	"net/http"
)

var db *sql.DB

func join(w http.ResponseWriter, r *http.Request) {
	db.Exec("INSERT INTO members (nickname) VALUES (?)", r.FormValue("nickname"))
}

func tidy(w http.ResponseWriter, r *http.Request) {
	var nickname, country string
	db.QueryRow("SELECT nickname FROM members").Scan(&nickname)
	db.Exec("DELETE FROM notes WHERE author = '" + nickname + "'") // finds: sql-injection
	db.QueryRow("SELECT name FROM countries").Scan(&country)
	db.Exec("DELETE FROM notes WHERE country = '" + country + "'") // safe: sql-injection
}
