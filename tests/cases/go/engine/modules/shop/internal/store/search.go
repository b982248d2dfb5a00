package store

func (c *Catalogue) Search(title string) {
	c.db.Query("SELECT * FROM books WHERE title = '" + title + "'") // finds: sql-injection
}
