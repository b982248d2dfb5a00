import jakarta.ws.rs.*;
import jakarta.ws.rs.core.*;
import java.io.FileReader;
import java.net.URI;

@Path("/books")
@Produces(MediaType.APPLICATION_JSON)
public class Books {
    @QueryParam("shelf") private String shelf;

    @GET
    @Path("{title}")
    public String data(@PathParam("title") String title, @Context UriInfo address) throws Exception {
        new FileReader(title); // finds: path-traversal
        new FileReader(shelf); // finds: path-traversal
        new FileReader(address.getQueryParameters().getFirst("file")); // finds: path-traversal
        return title; // safe: xss
    }

    @PUT
    public Response cover(java.io.File body, @QueryParam("name") String name) throws Exception {
        new FileReader(body); // safe: path-traversal
        if (name.isEmpty()) return Response.seeOther(UriBuilder.fromUri("/books").queryParam("shelf", shelf).build()).build(); // safe: open-redirect
        return Response.ok(new java.io.File("/srv", name)).build(); // finds: path-traversal
    }

    @Produces(MediaType.TEXT_HTML)
    @POST
    public Response page(String body, @QueryParam("copies") int copies) {
        if (copies > 1) return Response.ok("<p>" + copies).build(); // safe: xss
        if (copies < 0) return Response.seeOther(URI.create(body)).build(); // finds: open-redirect
        return Response.ok("<p>" + body).build(); // finds: xss
    }
}
