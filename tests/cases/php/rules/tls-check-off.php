<?php
curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false); // finds: tls-check-off
curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, true); // safe: tls-check-off
stream_context_create(['ssl' => ['verify_peer' => false]]); // finds: tls-check-off
