library: Pydantic and marshmallow

aliases:
  pydantic.{v1,main}: pydantic

rows:
  # A schema keeps only the fields that it declares, with the types that it declares.
  - call:
      - "{pydantic.BaseModel,sqlalchemy.orm.DeclarativeBase}.{dict,model_dump}"
      - marshmallow.Schema.{load,loads}
    flow: whole
    sanitises: [mass-assignment, nosql-injection]
