library: python-ldap and ldap3

aliases:
  ldap.ldapobject.{SimpleLDAPObject,ReconnectLDAPObject}: ldap.ldapobject.LDAPObject
  ldap3.core.connection.Connection: ldap3.Connection

rows:
  - call: ldap.{initialize,open}
    returns: ldap.ldapobject.LDAPObject
    sink: {ssrf: 0|uri}
  - call:
      - ldap.ldapobject.LDAPObject.search
      - "{ldap.ldapobject.LDAPObject,*}.{search_s,search_st,search_ext,search_ext_s}"
    sink: {ldap-injection: [0|base, 2|filterstr]}
    source: stored
  - call: ldap.ldapobject.LDAPObject.{bind,bind_s,simple_bind,simple_bind_s}
    sink: {hardcoded-credential: 1|cred}
    roles: verifies
  - call: ldap.ldapobject.LDAPObject.{add,add_s,modify,modify_s,delete,delete_s,rename_s,compare_s}
    sink: {ldap-injection: 0|dn}
  - call: [ldap.set_option, ldap.ldapobject.LDAPObject.set_option]
    when: {0: {is: ldap.OPT_X_TLS_REQUIRE_CERT}, 1: {is: "ldap.OPT_X_TLS_{NEVER,ALLOW}"}}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call:
      - ldap.{filter.escape_filter_chars,dn.escape_dn_chars}
      - ldap3.utils.{conv.escape_filter_chars,conv.escape_bytes,dn.escape_rdn}
    flow: whole
    sanitises: ldap-injection
  - call: ldap.filter.filter_format
    flow: whole
    flow_from: 0|filter_template

  - call: ldap3.Connection
    sink: {hardcoded-credential: 2|password}
  - call: ldap3.Connection.{search,extend.standard.paged_search}
    sink: {ldap-injection: [0|search_base, 1|search_filter]}
  - call: "*.search"
    when: {1|search_filter: {matches: '^\([&|!(]*[\w-]+[~<>]?='}}
    sink: {ldap-injection: [0|search_base, 1|search_filter]}
  - call: ldap3.Connection.{add,delete,modify,modify_dn,compare}
    sink: {ldap-injection: 0|dn}
  - read: ldap3.Connection.{entries,response}
    source: stored
  - call: ldap3.Tls
    when: {validate: {is: ssl.CERT_NONE}}
    misuse: tls-check-off
    note: the server's certificate is not checked
