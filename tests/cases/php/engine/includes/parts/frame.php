<?php include 'inner.php'; ?>
