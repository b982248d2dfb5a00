<?php
$result = mysqli_query($link, 'SELECT id, text FROM reviews');
while ($row = mysqli_fetch_assoc($result)) {
    echo "<li>{$row['text']}</li>"; // finds: xss
    echo '<li>' . htmlspecialchars($row['text']) . '</li>'; // safe: xss
    echo "<li>{$row['id']}</li>"; // safe: xss
}
$countries = mysqli_fetch_row(mysqli_query($link, 'SELECT name FROM countries'));
echo $countries[0]; // safe: xss
mysqli_query($link, "SELECT * FROM books WHERE shelf = '{$_SESSION['shelf']}'"); // finds: sql-injection
mysqli_query($link, "SELECT * FROM books WHERE shelf = '{$_SESSION['theme']}'"); // safe: sql-injection
