<?php
$upload = $_FILES['picture'];
move_uploaded_file($upload['tmp_name'], 'pictures/' . basename($upload['name'])); // finds: unrestricted-upload
move_uploaded_file($upload['tmp_name'], 'pictures/' . bin2hex(random_bytes(8)) . '.png'); // safe: unrestricted-upload
if ($upload['type'] == 'image/png') {
    move_uploaded_file($upload['tmp_name'], 'pictures/' . $upload['name']); // finds: unrestricted-upload
}

$extension = strtolower(pathinfo($upload['name'], PATHINFO_EXTENSION));
if ($extension != 'php') {
    move_uploaded_file($upload['tmp_name'], 'pictures/' . $upload['name']); // finds: unrestricted-upload
}
if (in_array($extension, ['png', 'jpg'])) {
    move_uploaded_file($upload['tmp_name'], 'pictures/' . $upload['name']); // safe: unrestricted-upload
}
if ($extension == 'png' || $extension == 'jpg') {
    move_uploaded_file($upload['tmp_name'], 'pictures/' . $upload['name']); // safe: unrestricted-upload
}
if (preg_match('/\.(png|jpe?g)$/i', $upload['name'])) {
    move_uploaded_file($upload['tmp_name'], 'pictures/' . $upload['name']); // safe: unrestricted-upload
}
