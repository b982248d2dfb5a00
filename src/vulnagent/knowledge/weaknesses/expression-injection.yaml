rule: expression-injection
title: Expression-language injection
cwe: 917
severity: critical
sources: [remote]
reaches: an expression that is evaluated
metacharacters: "()[]{}'\"$#%@"

what: Input becomes part of an expression in SpEL, OGNL, MVEL, JEXL or the Jakarta Expression Language.
why: These languages can call any Java method, so whoever writes the expression can run commands on the server.
advice: >-
  Keep the expression constant and pass input as a variable. Where users must write expressions, evaluate them in a
  `SimpleEvaluationContext`.

language: java
bad: |
  import org.springframework.expression.spel.standard.SpelExpressionParser;
  import org.springframework.web.bind.annotation.*;

  @RestController
  class Prices {
      @GetMapping("/price")
      Object price(@RequestParam String formula) {
          return new SpelExpressionParser().parseExpression(formula).getValue();
      }
  }

better: |
  import org.springframework.expression.spel.standard.SpelExpressionParser;
  import org.springframework.expression.spel.support.SimpleEvaluationContext;
  import org.springframework.web.bind.annotation.*;

  @RestController
  class Prices {
      @GetMapping("/price")
      Object price(@RequestParam String formula) {
          var context = SimpleEvaluationContext.forReadOnlyDataBinding().build();
          return new SpelExpressionParser().parseExpression(formula).getValue(context);
      }
  }
