import jakarta.validation.*;
import org.springframework.expression.*;
import org.springframework.expression.spel.standard.*;
import org.springframework.expression.spel.support.*;
import org.springframework.web.bind.annotation.*;

@RestController
public class ExpressionInjection {
    private final ExpressionParser parser = new SpelExpressionParser();

    @GetMapping("/price")
    void price(@RequestParam String formula) throws Exception {
        Expression expression = parser.parseExpression(formula);
        expression.getValue(new StandardEvaluationContext()); // finds: expression-injection
        expression.getValue(SimpleEvaluationContext.forReadOnlyDataBinding().build()); // safe: expression-injection
        parser.parseExpression("length()").getValue(formula); // safe: expression-injection
        ognl.Ognl.getValue(formula, this); // finds: expression-injection
        new jakarta.el.ELProcessor().eval(formula); // finds: expression-injection
    }

    static class IsbnValidator implements ConstraintValidator<Isbn, String> {
        public boolean isValid(String value, ConstraintValidatorContext context) {
            context.buildConstraintViolationWithTemplate(value + " is no ISBN"); // finds: expression-injection
            context.buildConstraintViolationWithTemplate("This is no ISBN"); // safe: expression-injection
            return false;
        }
    }
}
