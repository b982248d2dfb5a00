library: Addresses, numbers, dates and slugs

rows:
  # An address may still be an internal one. The free text of an IPv6 zone (`::1%zone`) is not followed.
  - call: ipaddress.{ip_address,ip_network,ip_interface,IPv4Address,IPv6Address,IPv4Network,IPv6Network}
    flow: whole
    sanitises: &injections
      - command-injection
      - argument-injection
      - sql-injection
      - code-injection
      - ldap-injection
      - xpath-injection
      - path-traversal
      - xss
    guard: {passes: returns, clears: *injections}
  - call: ipaddress.{ip_address,IPv4Address,IPv6Address}
    returns: ipaddress.<address>
  - read: ipaddress.<address>.is_global
    guard: {of: self, clears: ssrf}
  - read: ipaddress.<address>.is_private
    guard: {of: self, passes: false, clears: ssrf}

  - call:
      - decimal.Decimal
      - fractions.Fraction
      - math.{floor,ceil,trunc}
      - datetime.{datetime,date,time,timedelta}
      - datetime.{datetime,date,time}.{strptime,fromisoformat,fromtimestamp}
      - dateutil.parser.{parse,isoparse}
      - django.utils.dateparse.parse_{date,datetime,time}
      - slugify.slugify
    sanitises: all
  - call: pathvalidate.sanitize_filename
    sanitises: path-traversal
  - call: [time.sleep, datetime.timedelta]
    roles: harmless
  - call: datetime.{datetime,date,time}.{strptime,fromisoformat}
    guard: {passes: returns}
