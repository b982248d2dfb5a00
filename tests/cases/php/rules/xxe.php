<?php
$xml = file_get_contents('php://input');
simplexml_load_string($xml, 'SimpleXMLElement', LIBXML_NOENT); // finds: xxe
simplexml_load_string($xml); // safe: xxe
$document = new DOMDocument();
$document->loadXML($xml, LIBXML_NONET); // safe: xxe
$document->loadXML($xml, LIBXML_NOENT | LIBXML_DTDLOAD); // finds: xxe
$document->substituteEntities = true;
$document->loadXML($xml); // finds: xxe
