package main

import (
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"
	"gorm.io/gorm"
)

type search struct {
	Title string `form:"title" binding:"required"`
	Sort  string `form:"sort" binding:"oneof=title year"`
	Page  int    `form:"page"`
}

func main() {
	db, _ := gorm.Open(nil)
	router := gin.Default()
	router.GET("/books", func(c *gin.Context) {
		var query search
		if err := c.ShouldBindQuery(&query); err != nil {
			return
		}
		db.Where("title = '" + query.Title + "'").Find(nil) // finds: sql-injection
		db.Where("title = ?", query.Title).Find(nil)        // safe: sql-injection
		db.Table("books").Order(query.Title).Find(nil)      // finds: sql-injection
		db.Table("books").Order(query.Sort).Find(nil)       // safe: sql-injection
		db.Raw(fmt.Sprint("SELECT 1 OFFSET ", query.Page))  // safe: sql-injection
	})
	router.GET("/files/*name", func(c *gin.Context) {
		c.File("/srv/" + c.Param("name"))               // finds: path-traversal
		c.FileFromFS(c.Param("name"), http.Dir("/srv")) // safe: path-traversal
		c.Redirect(302, c.DefaultQuery("next", "/"))    // finds: open-redirect
	})
	router.POST("/hello", func(c *gin.Context) {
		name := c.PostForm("name")
		c.Data(200, "text/html", []byte("<p>"+name))   // finds: xss
		c.Data(200, "text/plain", []byte("<p>"+name))  // safe: xss
		c.Writer.WriteString("<p>" + name)             // finds: xss
		c.String(200, "<p>%s", name)                   // safe: xss
		c.HTML(200, "hello.html", gin.H{"name": name}) // safe: xss
	})
}
