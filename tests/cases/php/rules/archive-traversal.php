<?php
function unpack_theme(string $archive)
{
    $zip = new ZipArchive();
    $zip->open($archive);
    for ($i = 0; $i < $zip->numFiles; $i++) {
        $member = $zip->getNameIndex($i);
        file_put_contents("/srv/themes/$member", $zip->getFromIndex($i)); // finds: archive-traversal
        file_put_contents('/srv/themes/' . basename($member), $zip->getFromIndex($i)); // safe: archive-traversal
    }
}
