library: JNDI and LDAP
language: java

aliases:
  javax.naming.{InitialContext,directory.DirContext,directory.InitialDirContext}: javax.naming.Context
  javax.naming.ldap.{LdapContext,InitialLdapContext}: javax.naming.Context
  javax.naming.NamingEnumeration: builtins.list
  org.springframework.ldap.query.{ContainerCriteria,ConditionCriteria,LdapQuery}: org.springframework.ldap.query.LdapQueryBuilder
  org.springframework.ldap.core.LdapOperations: org.springframework.ldap.core.LdapTemplate

rows:
  - {read: javax.naming.Context.PROVIDER_URL, constant: java.naming.provider.url}
  - {read: javax.naming.Context.SECURITY_CREDENTIALS, constant: java.naming.security.credentials}
  - call: javax.naming.Context
    sink:
      jndi-injection: "0[java.naming.provider.url]"
      hardcoded-credential: "0[java.naming.security.credentials]"
  # Fixed text in front, such as `java:comp/env/`, settles where the name is looked up.
  - call: &look-up
      - javax.naming.Context.{lookup,lookupLink,doLookup,rename,list,listBindings}
      - org.springframework.jndi.{JndiTemplate,JndiLocatorDelegate}.lookup
      - java.rmi.Naming.lookup
      - javax.sql.rowset.JdbcRowSet.setDataSourceName
      - javax.management.remote.JMXServiceURL
    unless: {0: {matches: '^(java:|(?!\w+:)[\w.=,-]+[/=]|\w+://[^/\x00]+/)'}}
    sink: {jndi-injection: 0}
  - {call: *look-up, flow: none}
  - {call: javax.naming.Context.search, sink: {ldap-injection: 0}, returns: list, source: stored}
  - {call: javax.naming.Context.search, unless: {1: {is: "javax.naming.directory.*"}}, sink: {ldap-injection: 1}}

  - call: org.springframework.ldap.core.LdapTemplate.{search,searchForObject,authenticate}
    sink: {ldap-injection: ["0[top]", "1[top]"]}
  - call:
      - org.springframework.ldap.filter.HardcodedFilter
      - org.springframework.ldap.query.LdapQueryBuilder.filter
      - com.unboundid.ldap.sdk.Filter.create
    sink: {ldap-injection: 0}
  - {call: org.springframework.ldap.query.LdapQueryBuilder.query, returns: org.springframework.ldap.query.LdapQueryBuilder}
  - {call: "org.springframework.ldap.query.LdapQueryBuilder.{base,where,is,like,and,or,not,gte,lte,attributes,searchScope,countLimit,whitespaceWildcardsLike}", returns: self, flow: none}
  - {call: "com.unboundid.ldap.sdk.{LDAPConnection.search,LDAPConnection.searchForEntry,SearchRequest}", sink: {ldap-injection: [0, 2]}}
  - {call: org.apache.directory.ldap.client.api.LdapConnection.search, sink: {ldap-injection: [0, 1]}}
  - call:
      - javax.naming.ldap.Rdn.escapeValue
      - org.springframework.ldap.{support,core}.LdapEncoder.{filterEncode,nameEncode}
      - org.springframework.ldap.filter.{Equals,Like,WhitespaceWildcards}Filter
      - com.unboundid.ldap.sdk.Filter.{encodeValue,createEqualityFilter,createSubstringFilter}
    sanitises: ldap-injection
