library: WTForms and Flask-WTF

aliases:
  flask_wtf.csrf.CSRFProtect: flask_wtf.CSRFProtect
  flask_wtf.form: flask_wtf
  wtforms.fields: wtforms
  wtforms.form: wtforms

extends:
  flask_wtf.FlaskForm: wtforms.Form
  flask_wtf.Form: wtforms.Form

settings:
  - names: [WTF_CSRF_ENABLED, WTF_CSRF_CHECK_DEFAULT]
    value: false
    misuse: csrf-off
    note: forms are accepted without a CSRF token

rows:
  # Number, date and choice fields hold no free text.
  - read:
      - wtforms.{StringField,TextField,TextAreaField,PasswordField,HiddenField}.data
      - wtforms.{EmailField,URLField,SearchField,TelField}.data
    source: remote
  - read: wtforms.Form.data
    source: remote
    sanitises: mass-assignment
  - read: [wtforms.FileField.data, flask_wtf.file.FileField.data]
    source: remote
    returns: werkzeug.datastructures.FileStorage
  - call: wtforms.Form.{validate,validate_on_submit}
    flow: none
  - call: flask_wtf.CSRFProtect.exempt
    roles: csrf-exempt
