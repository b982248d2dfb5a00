<h1><?= $heading // finds: xss ?></h1>
<p><?= $footer // safe: xss ?></p>
