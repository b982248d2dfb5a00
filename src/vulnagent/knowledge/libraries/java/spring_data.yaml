library: Spring Data and MyBatis
language: java

# The front end gives each method of a repository one of these names, and passes the entity's class first.
rows:
  - call: org.springframework.data.repository.Repository.{<one>,<one by key>}
    keep: {owner: 0}
    returns: owner
    source: stored
  - call: org.springframework.data.repository.Repository.{<many>,<many by key>}
    keep: {owner: 0}
    returns: java.util.Optional
    elements: owner
    source: stored
  - call: org.springframework.data.repository.Repository.{<one by key>,<many by key>,<delete by key>}
    keep: {owner: 0}
    sink: {idor: 1+}
  - {call: "org.springframework.data.repository.Repository.{<change>,<delete by key>}", roles: writes, flow: none}
  - call: org.springframework.data.repository.Repository.<save>
    keep: {owner: 0}
    sink: {storage: 1}
    roles: writes
    effect: first
    flow_from: 1
  # The request filled every field of the entity, and one of them grants rights.
  - call: org.springframework.data.repository.Repository.<save>
    when: {1: {code: '\b(roles?|admin|isAdmin|authorities|permissions)\s*[;=]'}}
    unless:
      "1[role]": &overwritten {given: true}
      "1[roles]": *overwritten
      "1[admin]": *overwritten
      "1[isAdmin]": *overwritten
      "1[authorities]": *overwritten
      "1[permissions]": *overwritten
    sink: {mass-assignment: "1[top]"}
  - {call: org.springframework.transaction.annotation.Transactional, roles: locks}

  # MyBatis binds `#{name}`, and pastes `${name}` into the text.
  - {call: builtins.<interpolate>, effect: interpolate}
  - {call: org.apache.ibatis.session.SqlSession.<run>, sink: {sql-injection: 0}, returns: "*"}
  - {call: org.apache.ibatis.session.SqlSession.<run>, when: {0: {matches: '(?i)^\W*select\b'}}, source: stored}
  - call: org.apache.ibatis.session.SqlSession.<run>
    when: {0: {matches: '(?i)^\W*(insert|update|delete)\b'}}
    sink: {storage: 1+}
    roles: writes
  - call: com.baomidou.mybatisplus.core.conditions.{query.{,Lambda}QueryWrapper,update.UpdateWrapper}.{last,apply,having,exists,setSql}
    sink: {sql-injection: 0}
    returns: self
