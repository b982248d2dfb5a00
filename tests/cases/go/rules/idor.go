package main

import (
	"database/sql"
	"net/http"

	"github.com/gin-gonic/gin"
)

var db *sql.DB

func requireLogin() gin.HandlerFunc {
	return func(c *gin.Context) {
		if _, known := c.Get("user"); !known {
			c.AbortWithStatus(http.StatusUnauthorized)
		}
	}
}

func anyInvoice(c *gin.Context) {
	db.QueryRow("SELECT total FROM invoices WHERE id = ?", c.Param("id")) // finds: idor
}

func ownInvoice(c *gin.Context) {
	db.QueryRow("SELECT total FROM invoices WHERE id = ? AND user_id = ?", c.Param("id"), c.GetInt("userID")) // safe: idor
}

func main() {
	router := gin.Default()
	account := router.Group("/account")
	account.Use(requireLogin())
	account.GET("/invoices/:id", anyInvoice)
	account.GET("/own/:id", ownInvoice)
}
