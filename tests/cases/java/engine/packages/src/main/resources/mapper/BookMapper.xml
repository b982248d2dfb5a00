<mapper namespace="shop.data.BookMapper">
  <select id="sorted" resultType="Book">
    select * from books <if test="column != null">order by ${column}</if>
  </select>
  <select id="titled" resultType="Book">
    select * from books where title = #{title} <!-- and not ${title} -->
  </select>
</mapper>
