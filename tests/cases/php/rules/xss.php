<?php $name = $_GET['name']; ?>
<h1>Hello <?php echo $name; // finds: xss ?></h1>
<h1>Hello <?= $name // finds: xss ?></h1>
<h1>Hello <?= htmlspecialchars($name) // safe: xss ?></h1>
<input value="<?= htmlspecialchars($name) // safe: xss ?>">
<input value=<?= htmlspecialchars($name) // finds: xss ?>>
<input value="<?= htmlspecialchars($name, ENT_NOQUOTES) // finds: xss ?>">
<input value="<?= strip_tags($name) // finds: xss ?>">
<input value="<?= htmlspecialchars(strip_tags($name)) // safe: xss ?>">
<p><?= strip_tags($name) // safe: xss ?></p>
<a href="<?= htmlspecialchars($name) // finds: xss ?>">home</a>
<a href="/people?name=<?= htmlspecialchars($name) // safe: xss ?>">profile</a>
<a onclick="greet('<?= htmlspecialchars($name) // finds: xss ?>')">greet</a>
<form action="<?= $_SERVER['PHP_SELF'] // finds: xss ?>"></form>
<form action="<?= htmlspecialchars($_SERVER['PHP_SELF']) // safe: xss ?>"></form>
<script>
  const page = <?= htmlspecialchars($name) // finds: xss ?>;
  const name = <?= json_encode($name) // safe: xss ?>;
</script>
<?php
print "<b>$name</b>"; // finds: xss
printf('<b>%s</b>', $name); // finds: xss
printf('<b>%d</b>', $name); // safe: xss
echo str_replace('<script>', '', $name); // finds: xss
echo str_replace(['<', '>'], '', $name); // safe: xss
echo preg_replace('/<script/i', '', $name); // finds: xss
echo preg_replace('/[^a-z0-9]/i', '', $name); // safe: xss
echo $_SERVER['HTTP_USER_AGENT']; // finds: xss
echo $_SERVER['REMOTE_ADDR']; // safe: xss
