library: Expression languages and scripting
language: java

aliases:
  org.springframework.expression.spel.standard.SpelExpressionParser: org.springframework.expression.ExpressionParser
  org.apache.commons.jexl2: org.apache.commons.jexl3
  org.apache.commons.ognl: ognl
  org.hibernate.validator.constraintvalidation.HibernateConstraintValidatorContext: javax.validation.ConstraintValidatorContext

styles:
  # What is validated is what a request brought.
  constraint-validator:
    leading: [input, javax.validation.ConstraintValidatorContext]
    bases: javax.validation.ConstraintValidator
    methods: isValid

rows:
  # Spring's expressions are judged where they are evaluated, since the context decides what they may call.
  - call: org.springframework.expression.ExpressionParser.{parseExpression,parseRaw}
    returns: org.springframework.expression.Expression
    flow: whole
    flow_from: 0
  - call: org.springframework.expression.Expression.{getValue,setValue,getValueType}
    unless: {0: {is: "org.springframework.expression.spel.support.SimpleEvaluationContext*"}}
    sink: {expression-injection: self}
  - {call: "org.springframework.expression.Expression.{getValue,setValue,getValueType}", flow: none}
  - call:
      - javax.el.ELProcessor.{eval,getValue,setValue}
      - ognl.Ognl.{getValue,setValue}
      - com.opensymphony.xwork2.{ognl.OgnlUtil.getValue,ognl.OgnlUtil.setValue,util.TextParseUtil.translateVariables}
      - com.opensymphony.xwork2.util.ValueStack.{findValue,findString,setValue}
      - org.mvel2.{MVEL.eval,MVEL.evalToString,MVEL.evalToBoolean,MVEL.compileExpression,templates.TemplateRuntime.eval}
      - org.apache.commons.jexl3.JexlEngine.{createExpression,createScript}
      - org.apache.commons.text.<interpolator>.replace
      - com.googlecode.aviator.AviatorEvaluator.{execute,compile}
      - com.ql.util.express.ExpressRunner.execute
    sink: {expression-injection: 0}
  - call: javax.validation.ConstraintValidatorContext.buildConstraintViolationWithTemplate
    sink: {expression-injection: 0}
    note: the validator evaluates `${…}` in a message's template
  - {call: "javax.validation.ConstraintValidatorContext.{unwrap,addMessageParameter,addExpressionVariable}", returns: self, flow: none}
  - call: org.springframework.expression.spel.support.SimpleEvaluationContext.{forReadOnlyDataBinding,forReadWriteDataBinding,forPropertyAccessors}
    flow: none
  - {call: ognl.Ognl.parseExpression, flow: whole}
  - {call: "javax.el.ExpressionFactory.{createValueExpression,createMethodExpression}", sink: {expression-injection: 1}}
  - {call: javax.faces.application.Application.evaluateExpressionGet, sink: {expression-injection: 1}}
  - {call: javax.el.ExpressionFactory.newInstance, returns: javax.el.ExpressionFactory}
  - {call: org.apache.commons.jexl3.JexlBuilder.create, returns: org.apache.commons.jexl3.JexlEngine}
  - {call: org.apache.commons.text.StringSubstitutor.createInterpolator, returns: org.apache.commons.text.<interpolator>}

  - {call: "javax.script.ScriptEngineManager.getEngineBy{Name,Extension,MimeType}", returns: javax.script.ScriptEngine, flow: none}
  - call:
      - javax.script.{ScriptEngine.eval,Compilable.compile}
      - groovy.lang.{GroovyShell.evaluate,GroovyShell.parse,GroovyShell.run,GroovyClassLoader.parseClass}
      - groovy.util.Eval.me
      - bsh.Interpreter.eval
      - org.python.util.PythonInterpreter.{exec,eval}
      - jdk.jshell.JShell.eval
      - java.net.URLClassLoader{,.newInstance}
    sink: {code-injection: 0}
  - {call: "org.{mozilla.javascript.Context.evaluateString,graalvm.polyglot.Context.eval}", sink: {code-injection: 1}}
  - {call: org.mozilla.javascript.Context.enter, returns: org.mozilla.javascript.Context}
  - {call: org.graalvm.polyglot.Context.create, returns: org.graalvm.polyglot.Context}
