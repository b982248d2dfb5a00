<b><?= $name // finds: xss ?></b>
<i><?= $city // safe: xss ?></i>
