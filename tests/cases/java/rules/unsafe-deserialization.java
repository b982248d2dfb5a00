import java.io.*;
import java.util.Base64;
import org.springframework.web.bind.annotation.*;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

@RestController
public class UnsafeDeserialization {
    @PostMapping("/basket")
    void restore(@RequestParam String saved) throws Exception {
        byte[] bytes = Base64.getDecoder().decode(saved);
        try (ObjectInputStream objects = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
            objects.readObject(); // finds: unsafe-deserialization
            objects.setObjectInputFilter(ObjectInputFilter.Config.createFilter("shop.Basket;!*"));
            objects.readObject(); // safe: unsafe-deserialization
        }
        new Yaml().load(saved); // finds: unsafe-deserialization
        new Yaml(new SafeConstructor()).load(saved); // safe: unsafe-deserialization
        new com.thoughtworks.xstream.XStream().fromXML(saved); // finds: unsafe-deserialization
        new com.fasterxml.jackson.databind.ObjectMapper().readTree(saved); // safe: unsafe-deserialization
    }
}
