"""The front end for PHP, and for the Blade and Twig templates that PHP renders."""

SUFFIXES = (".php", ".phtml", ".php3", ".php4", ".php5", ".php7", ".inc", ".twig")
