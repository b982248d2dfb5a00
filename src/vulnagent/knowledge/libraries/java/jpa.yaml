library: JPA, Hibernate and JDO
language: java

aliases:
  org.hibernate.{Session,StatelessSession,classic.Session}: javax.persistence.EntityManager
  org.hibernate.{Query,SQLQuery,query.Query,query.NativeQuery}: javax.persistence.Query
  javax.persistence.{TypedQuery,StoredProcedureQuery}: javax.persistence.Query
  org.springframework.orm.hibernate{3,4}: org.springframework.orm.hibernate5

rows:
  - call:
      - javax.persistence.EntityManagerFactory.createEntityManager
      - "{org.hibernate.SessionFactory,*}.{openSession,getCurrentSession}"
    returns: javax.persistence.EntityManager
    flow: none
  - call: &create javax.persistence.EntityManager.create{,Native,SQL,Selection,Mutation,NativeMutation}Query
    returns: javax.persistence.Query
    keep: {query: 0, owner: "1#owner"}
    flow: none
  - {call: *create, unless: {0: {is: "javax.persistence.criteria.*"}}, sink: {sql-injection: "0[top]"}}
  - {call: javax.persistence.EntityManager.createNamedQuery, returns: javax.persistence.Query, keep: {owner: "1#owner"}, flow: none}
  - call: javax.persistence.Query.{setParameter,setParameterList,setString,setLong,setInteger,setMaxResults,setFirstResult,addEntity,setHint}
    returns: self
    flow: none
  - {call: "javax.persistence.Query.{getResultList,getResultStream,list,stream}", source: stored, returns: list, elements: owner}
  - {call: "javax.persistence.Query.{getSingleResult,uniqueResult}", source: stored, returns: owner}
  - {call: javax.persistence.Query.executeUpdate, roles: writes, flow: none}
  - call: javax.persistence.EntityManager.{find,getReference,get,load}
    keep: {owner: "0#owner"}
    returns: owner
    source: stored
    sink: {idor: 1}
  - {call: "javax.persistence.EntityManager.{persist,merge,save,saveOrUpdate,update}", sink: {storage: 0}, roles: writes}
  - {call: "javax.persistence.EntityManager.{remove,delete}", roles: writes, flow: none}
  - call:
      - org.hibernate.criterion.Restrictions.sqlRestriction
      - org.springframework.data.jpa.domain.JpaSort.unsafe
      - org.springframework.orm.hibernate5.HibernateTemplate.{find,bulkUpdate,iterate,findByNamedParam}
      - javax.jdo.{PersistenceManager.newQuery,Query.setFilter,Query.setOrdering}
    sink: {sql-injection: 0}
  - call: ["javax.persistence.criteria.CriteriaBuilder.{equal,like,literal,notEqual}", "org.hibernate.criterion.Restrictions.{eq,like,ilike,in}"]
    flow: none
