import javax.xml.xpath.*;
import org.springframework.web.bind.annotation.*;

@RestController
public class XpathInjection {
    private org.w3c.dom.Document shelf;

    @GetMapping("/stock")
    void stock(@RequestParam String title) throws Exception {
        XPath path = XPathFactory.newInstance().newXPath();
        path.evaluate("//book[@title='" + title + "']", shelf); // finds: xpath-injection
        path.setXPathVariableResolver(name -> title);
        path.evaluate("//book[@title=$title]", shelf); // safe: xpath-injection
    }
}
