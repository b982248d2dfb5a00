library: Doctrine
language: php

aliases:
  Doctrine.{ORM.EntityManagerInterface,Persistence.ObjectManager,Common.Persistence.ObjectManager}: Doctrine.ORM.EntityManager
  Doctrine.Bundle.DoctrineBundle.Repository.ServiceEntityRepository: Doctrine.ORM.EntityRepository
  Doctrine.DBAL.Query.QueryBuilder: Doctrine.ORM.QueryBuilder
  Doctrine.DBAL.Driver.Connection: Doctrine.DBAL.Connection

rows:
  - {call: Symfony.<controller>.getDoctrine, returns: Doctrine.Persistence.ManagerRegistry}
  - call: [Doctrine.Persistence.ManagerRegistry.getManager, "{Doctrine.ORM.EntityRepository,*}.getEntityManager"]
    returns: Doctrine.ORM.EntityManager
  - {read: Doctrine.ORM.EntityRepository.$_em, returns: Doctrine.ORM.EntityManager}
  - call: Doctrine.{ORM.EntityManager,Persistence.ManagerRegistry,DBAL.DriverManager}.getConnection
    returns: Doctrine.DBAL.Connection
  - call: Doctrine.{ORM.EntityManager,Persistence.ManagerRegistry}.getRepository
    returns: Doctrine.ORM.EntityRepository
    flow: none
  # The front end passes this the class that is named after the entity.
  - {call: builtins.<repository>, when: {0: {is: project}}, callback: {function: 0}}
  - {call: builtins.<repository>, unless: {0: {is: project}}, returns: Doctrine.ORM.EntityRepository}
  - {call: "Doctrine.ORM.{EntityRepository,EntityManager}.{find,findAll,findBy,findOneBy}", source: stored}
  - {call: Doctrine.ORM.EntityManager.persist, sink: {storage: 0}, roles: writes}
  - {call: "Doctrine.ORM.EntityManager.{remove,flush}", roles: writes, flow: none}

  - call:
      - Doctrine.DBAL.Connection.{query,exec,prepare,executeQuery,executeStatement,executeUpdate,executeCacheQuery}
      - Doctrine.DBAL.Connection.fetch{All,Assoc,Array,Column,One,FirstColumn,Associative,Numeric}
      - Doctrine.DBAL.Connection.fetchAll{Associative,Numeric,KeyValue,AssociativeIndexed}
      - Doctrine.DBAL.Connection.iterate{Associative,Numeric,Column,KeyValue}
    sink: {sql-injection: 0}
    returns: php.<statement>
    source: stored
    keep: {query: 0}
  - call: Doctrine.DBAL.Connection.{insert,update,delete}
    sink: {sql-injection: [0, "1[keys]"], storage: 1}
    roles: writes
  - {call: "Doctrine.DBAL.Connection.{quote,quoteIdentifier}", flow: whole, sanitises: sql-injection}
  - call: Doctrine.ORM.EntityManager.{createQuery,createNativeQuery}
    sink: {sql-injection: 0}
    returns: Doctrine.ORM.QueryBuilder

  - {call: "{Doctrine.ORM.EntityManager,Doctrine.ORM.EntityRepository,Doctrine.DBAL.Connection,*}.createQueryBuilder", returns: Doctrine.ORM.QueryBuilder, flow: none}
  # Every part of a query that the builder takes is pasted in as it is.
  - call:
      - Doctrine.ORM.QueryBuilder.{where,andWhere,orWhere,having,andHaving,orHaving,select,addSelect,from,set,setDQL}
      - Doctrine.ORM.QueryBuilder.{orderBy,addOrderBy,groupBy,addGroupBy,join,innerJoin,leftJoin,update,delete,values}
    sink: {sql-injection: "*"}
    returns: self
  - call: Doctrine.ORM.QueryBuilder.{setParameter,setParameters,setMaxResults,setFirstResult,distinct,getQuery}
    returns: self
    flow: none
  - {call: Doctrine.ORM.QueryBuilder.expr, returns: Doctrine.ORM.Query.Expr}
  - {call: "Doctrine.ORM.Query.Expr.{eq,neq,lt,lte,gt,gte,like,notLike,andX,orX}", flow: whole}
  - call: ["Doctrine.ORM.Query.Expr.{literal,in,notIn}", "Doctrine.ORM.QueryBuilder.create{Named,Positional}Parameter"]
    flow: whole
    sanitises: sql-injection
  - call: Doctrine.ORM.QueryBuilder.{getResult,getArrayResult,getOneOrNullResult,getSingleResult,execute,executeQuery}
    source: stored
