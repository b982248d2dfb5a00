library: pandas

rows:
  - call: pandas.{read_sql,read_sql_query}
    sink: {sql-injection: 0|sql}
    source: stored
    returns: pandas.DataFrame
  - call: pandas.read_{csv,table,excel,json,parquet}
    returns: pandas.DataFrame
  - call: pandas.{eval,DataFrame.eval,DataFrame.query}
    sink: {code-injection: 0|expr}
  - call: pandas.DataFrame.to_{csv,excel,pickle,parquet}
    sink: {path-traversal: 0|path|path_or_buf}
  - call: pandas.DataFrame.to_html
    unless: {escape: false}
    sanitises: xss
