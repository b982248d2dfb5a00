"""What the front ends of JavaScript, Java, Go and PHP share."""
