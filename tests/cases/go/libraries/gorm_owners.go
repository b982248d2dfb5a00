package main

import (
	"github.com/gin-gonic/gin"
	"gorm.io/gorm"
)

type Order struct {
	UserID uint
	Note   string
}

var db *gorm.DB

func anyOrder(c *gin.Context) {
	var order Order
	db.Where("id = ?", c.Param("id")).First(&order) // finds: idor
	c.JSON(200, order)
}

func ownOrder(c *gin.Context) {
	var order Order
	db.Where("id = ? AND user_id = ?", c.Param("id"), c.GetUint("user")).First(&order) // safe: idor
	c.JSON(200, order)
}

func ownOrderInSteps(c *gin.Context) {
	var order Order
	db.Where("id = ?", c.Param("id")).Where("user_id = ?", c.GetUint("user")).First(&order) // safe: idor
	c.JSON(200, order)
}

func requireLogin(c *gin.Context) {
	if c.GetUint("user") == 0 {
		c.AbortWithStatus(401)
	}
}

func main() {
	orders := gin.Default().Group("/orders", requireLogin)
	orders.GET("/any/:id", anyOrder)
	orders.GET("/own/:id", ownOrder)
	orders.GET("/steps/:id", ownOrderInSteps)
}
