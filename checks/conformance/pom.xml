<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 http://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.philab</groupId>
    <artifactId>philab</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>conformance</artifactId>
  <name>PhiLab conformance</name>
  <description>Compares ir-lib with opt 22. It is run by checks/conformance/run and is not shipped.</description>

  <properties>
    <shaded.main>dev.philab.conformance.ConformanceCommand</shaded.main>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.philab</groupId>
      <artifactId>ir-lib</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <!-- Also compiles ir-lib's random programs and mutants. A test-jar would be missing where tests are skipped. -->
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <compileSourceRoots>
                <root>${project.build.sourceDirectory}</root>
                <root>${maven.multiModuleProjectDirectory}/ir-lib/src/test/java</root>
              </compileSourceRoots>
              <includes>
                <include>dev/philab/conformance/**/*.java</include>
                <include>dev/philab/programs/*.java</include>
                <include>dev/philab/proof/soundness/*.java</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
