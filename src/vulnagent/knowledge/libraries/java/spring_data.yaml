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
