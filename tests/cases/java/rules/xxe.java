import java.io.*;
import javax.servlet.http.*;
import javax.xml.parsers.*;
import javax.xml.stream.XMLInputFactory;
import org.dom4j.io.SAXReader;

public class Xxe extends HttpServlet {
    private static DocumentBuilder hardened() throws ParserConfigurationException {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
        factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
        return factory.newDocumentBuilder();
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        InputStream body = request.getInputStream();
        DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(body); // finds: xxe
        hardened().parse(body); // safe: xxe
        SAXParserFactory.newInstance().newSAXParser().getXMLReader().parse(new org.xml.sax.InputSource(body)); // finds: xxe
        new SAXReader().read(body); // finds: xxe

        XMLInputFactory streams = XMLInputFactory.newInstance();
        streams.createXMLStreamReader(body); // finds: xxe
        streams.setProperty(XMLInputFactory.SUPPORT_DTD, Boolean.FALSE);
        streams.createXMLStreamReader(body); // safe: xxe
    }
}
