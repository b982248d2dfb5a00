<?php
$directory = ldap_connect('ldap://directory');
$login = $_POST['login'];
ldap_search($directory, 'dc=example', "(uid=$login)"); // finds: ldap-injection
ldap_search($directory, 'dc=example', '(uid=' . ldap_escape($login, '', LDAP_ESCAPE_FILTER) . ')'); // safe: ldap-injection
